#import <UIKit/UIKit.h>

@implementation UIColor (Theme)
+ (id)colorWithHex:(int)hex { return hex ? self : nil; }
@end
