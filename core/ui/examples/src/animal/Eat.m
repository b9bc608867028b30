#import "Animal.h"

@protocol Hungry
@end

@interface Animal (Eat) <Hungry>
@property(readonly) int meals;
@end

@implementation Animal (Eat)
+ (void)feedAll {}
- (NSString *)speak { return @"munch"; }
- (void)rest {}
- (int)meals { return 3; }
@end
