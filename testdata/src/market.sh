# shellcheck shell=bash
# Builds Market.zip, with its dSYM and link map: an invented app with the usual mix of libraries, for the README's screenshot.
# It needs the functions of toolchain/toolchain.sh and of internal/fixture/bundles.sh.
FRAMEWORKS=Market.app/Frameworks
CFLAGS=(-g -Os)

# category FOLDER CLASS NAME GETTER... compiles a category of some getters, and of the methods on standard input.
category() {
  {
    echo "#import <UIKit/UIKit.h>"
    echo "@implementation $2 ($3)"
    cat
    for getter in "${@:4}"; do echo "${getter:0:1} (id)${getter:1} { return self; }"; done
    echo "@end"
  } | objc "$1/$2+$3"
}

# classes FOLDER NAME... compiles some classes that take no part.
classes() {
  {
    echo "#import <UIKit/UIKit.h>"
    for name in "${@:2}"; do echo "@interface $name : NSObject @end @implementation $name - (id)init { return self; } @end"; done
  } | objc "$1/$1"
}

classes Market AppDelegate Cart CartItem Catalogue CheckoutFlow Coupon OrderHistory Product SearchIndex
category Market UIColor Brand +mk_accentColor +mk_saleColor +mk_paperColor </dev/null
category Market UIColor Hex +mk_hexString <<<'+ (id)colorWithHex:(NSString *)hex { return [hex description]; }'
category Market NSString Price -mk_priceString -mk_currencySymbol </dev/null
category Market NSString Trim <<<'- (id)trimmed { return [self description]; }'
objc Market/ProductCell <<'END'
#import <UIKit/UIKit.h>
@interface UIColor (Hex)
+ (id)colorWithHex:(NSString *)hex;
@end
@interface ProductCell : UIView
@end
@implementation ProductCell
- (id)badgeColor:(NSString *)hex { return [UIColor colorWithHex:hex]; }
@end
END

classes Charts CHAxis CHBarChart CHLegend
category Charts UIColor Gradient +ch_gradientStart +ch_gradientEnd </dev/null
category Charts UIColor Palette +ch_seriesColor +ch_gridColor +ch_axisColor </dev/null
category Charts UIView Snapshot -ch_snapshot <<<'- (double)width { return 1; }'

classes Theming THTheme THThemeStore
category Theming UIColor Dynamic +th_dynamicColor +th_labelColor </dev/null
category Theming UIColor Contrast +th_readableColor </dev/null
category Theming UIImageView Tint -th_tintedImage </dev/null

classes MeetKit MKCall MKParticipant MKRoom
category MeetKit UIColor Hex +mt_randomColor +mt_mutedColor +mt_speakerColor <<<'+ (id)colorWithHex:(int)hex { return hex ? self : nil; }'
category MeetKit NSString Utilities -mt_escaped -mt_initials <<<'- (id)trimmed { return self; }'
category MeetKit NSArray Safe -mt_firstOrNil </dev/null

classes Anchors ANConstraint ANMaker
category Anchors UIView Frame -an_top -an_left -an_edges <<<'- (double)width { return 2; }'
classes Pictures PCCache PCDownloader
category Pictures UIImageView Remote -pc_imageURL -pc_placeholder </dev/null
category Pictures NSMutableArray Queue -pc_dequeue </dev/null

for name in Anchors Pictures; do framework $name $name/*.o; done
for name in Charts Theming MeetKit; do archive lib$name.a $name/*.o; done
app Market Market/*.o -ObjC libCharts.a libTheming.a libMeetKit.a -framework Anchors -framework Pictures -map Market-LinkMap.txt
dsym Market.app/Market Market.app.dSYM
strip Market.app/Market
zip -qr Market.zip Market.app Market.app.dSYM Market-LinkMap.txt
