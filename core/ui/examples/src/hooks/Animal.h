#import <Foundation/Foundation.h>

@interface Animal : NSObject
- (NSString *)speak;
@end
