#import "Animal.h"

int main(void) { return [Dog new] == nil; }
