#import <UIKit/UIKit.h>

@implementation UIView (Chain)
- (id)left { return self; }
- (double)width { return 3; }
@end
