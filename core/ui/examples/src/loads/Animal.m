#import "Animal.h"

@implementation Animal
+ (void)load {}
+ (void)initialize {}
@end
