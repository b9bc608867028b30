#import "Cart.h"

@implementation Cart (AdsCart)
- (int)total { return 200; }
@end
