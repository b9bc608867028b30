#import "Animal.h"

@implementation Animal (Play)
+ (void)load {}
+ (void)initialize {}
@end
