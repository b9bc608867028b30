#import "Goods.h"
#import <objc/runtime.h>

static char key;

@interface Goods (Test)
@property(nonatomic, copy) NSString *note;
@end

@implementation Goods (Test)
- (NSString *)note {
  return objc_getAssociatedObject(self, &key);
}
- (void)setNote:(NSString *)note {
  objc_setAssociatedObject(self, &key, note,
      OBJC_ASSOCIATION_COPY_NONATOMIC);
}
@end
