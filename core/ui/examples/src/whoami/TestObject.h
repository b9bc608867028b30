#import <Foundation/Foundation.h>

@protocol Named
- (NSString *)name;
@end

@interface TestObject : NSObject <Named>
@property(readonly) NSString *name;
+ (instancetype)shared;
- (NSString *)whoami;
- (void)reset;
@end
