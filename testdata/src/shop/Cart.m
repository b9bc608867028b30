#import "Cart.h"

@implementation Cart
- (int)total { return 100; }
- (void)empty {}
@end
