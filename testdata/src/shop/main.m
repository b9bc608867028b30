#import "Cart.h"

int main(void) { return [[Cart new] total]; }
