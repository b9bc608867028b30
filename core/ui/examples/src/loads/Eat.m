#import "Animal.h"

@implementation Animal (Eat)
+ (void)load {}
+ (void)initialize {}
@end
