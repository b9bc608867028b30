#import "TestObject.h"

@protocol Greeting
- (NSString *)greet;
@end

@interface TestObject (V1) <Greeting>
@property(readonly) int version;
@end

@implementation TestObject (V1)
+ (instancetype)guest { return [self alloc]; }
- (NSString *)whoami { return @"V1"; }
- (NSString *)greet { return @"hello"; }
- (int)version { return 1; }
@end
