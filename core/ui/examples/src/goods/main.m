#import "Goods.h"

int main(void) { return [Goods new].price; }
