#import <UIKit/UIKit.h>

@interface Cart : NSObject
- (int)total;
@end
