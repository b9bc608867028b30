// One category more than the runtime's buffer has slots, so that even a batch takes two calls.
#import <Foundation/Foundation.h>

@interface Crowded : NSObject
@end

@implementation Crowded
+ (void)load {}
- (int)whoami { return 0; }
@end

#define CATEGORY(n) \
  @implementation Crowded (C##n) \
  - (int)number##n { return n; } \
  @end
#define TEN(tens) \
  CATEGORY(tens##0) CATEGORY(tens##1) CATEGORY(tens##2) CATEGORY(tens##3) CATEGORY(tens##4) \
  CATEGORY(tens##5) CATEGORY(tens##6) CATEGORY(tens##7) CATEGORY(tens##8) CATEGORY(tens##9)

CATEGORY(1) CATEGORY(2) CATEGORY(3) CATEGORY(4) CATEGORY(5) CATEGORY(6) CATEGORY(7) CATEGORY(8) CATEGORY(9)
TEN(1) TEN(2) TEN(3) TEN(4) TEN(5)
CATEGORY(60) CATEGORY(61) CATEGORY(62) CATEGORY(63) CATEGORY(64)

@implementation Crowded (C65)
- (int)whoami { return 65; }
@end

int main(void) { return [[Crowded new] whoami]; }
