#import <objc/runtime.h>
#import "Animal.h"

@implementation Animal (Play)
+ (void)load {
  Method old = class_getInstanceMethod(self, @selector(speak));
  Method new = class_getInstanceMethod(self, @selector(play_speak));
  method_exchangeImplementations(old, new);
}
- (NSString *)play_speak { return [self play_speak]; }
@end
