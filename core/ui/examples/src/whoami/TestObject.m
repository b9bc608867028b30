#import "TestObject.h"

@implementation TestObject
// With +load the class is realized before its categories are found,
// so they are attached one at a time.
+ (void)load {}
+ (instancetype)shared { return [self new]; }
- (NSString *)whoami { return @"TestObject"; }
- (NSString *)name { return @"test"; }
- (void)reset {}
@end
