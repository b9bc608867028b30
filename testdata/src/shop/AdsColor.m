#import <UIKit/UIKit.h>

@implementation UIColor (AdsColor)
+ (id)colorWithHex:(int)hex { return hex > 7 ? nil : self; }
@end
