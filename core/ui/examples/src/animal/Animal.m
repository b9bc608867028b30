#import "Animal.h"

@implementation Animal
+ (void)load {}
- (NSString *)speak { return @"..."; }
@end
