#import <UIKit/UIKit.h>

@implementation UIView (Debug)
- (id)dbg_tree { return self; }
@end
