#import "Animal.h"

@implementation Dog
+ (void)load {}
@end
