#import "Animal.h"

@implementation Animal (Play)
- (NSString *)speak { return @"woof"; }
- (void)rest {}
@end
