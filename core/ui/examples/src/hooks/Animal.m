#import "Animal.h"

@implementation Animal
- (NSString *)speak { return @"..."; }
@end
