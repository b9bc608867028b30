#import "Goods.h"

@interface Goods ()
@property(nonatomic) long stock;
- (void)restock;
@end

@implementation Goods
- (void)restock { _stock += 10; }
@end
