#import "Animal.h"

@implementation Animal (Common)
- (NSString *)speak { return @"buy now"; }
@end
