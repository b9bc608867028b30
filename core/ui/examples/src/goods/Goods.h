#import <Foundation/Foundation.h>

@interface Goods : NSObject
@property(nonatomic) long price;
@end
