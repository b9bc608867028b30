#import <UIKit/UIKit.h>

@implementation UIView (Layout)
- (double)left { return 1; }
- (double)width { return 2; }
@end
