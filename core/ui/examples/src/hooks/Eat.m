#import <objc/runtime.h>
#import "Animal.h"

@implementation Animal (Eat)
+ (void)load {
  Method old = class_getInstanceMethod(self, @selector(speak));
  Method new = class_getInstanceMethod(self, @selector(eat_speak));
  method_exchangeImplementations(old, new);
}
- (NSString *)eat_speak { return [self eat_speak]; }
@end
