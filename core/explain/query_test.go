package explain_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/explain"
)

func TestParseQuery(t *testing.T) {
	for want, queries := range map[string][]string{
		"Cart||total|-":       {"-[Cart total]", "–[Cart total]", "[Cart total]", " - [Cart  total ] ", "`-[Cart total]`", "Shop[12:34] *** reason: '-[Cart total]: unrecognized selector sent to instance 0x60'"},
		"Cart|Ads|add:to:|+":  {"+[Cart(Ads) add:to:]", "+[Cart (Ads) add:to:]", "3  Shop  0x1000 +[Cart(Ads) add:to:] + 12"},
		"Cart|Ads||-+":        {"Cart(Ads)", "Cart (Ads)", "Cart+Ads", "Cart+Ads.m", "@interface Cart (Ads)", "runs:     Cart(Ads)  yours, Ads.o", "Cart(Ads) in One", "Cart(Ads): 3 methods", "被遮蔽：Cart(Ads)  Ads.o"},
		"Cart|||-+":           {"Cart itself", "shadowed: Cart itself  Cart.o", "Cart (metaclass)", "<Cart: 0x600000c0>", "_OBJC_CLASS_$_Cart", "@interface Cart : NSObject", "objc[1]: Class Cart is implemented in both /a/X (0x1) and /b/A (0x2)."},
		"Shop.Cart|||-+":      {"_TtC4Shop4Cart", "Class _TtC4Shop4Cart is implemented in both A and B"},
		"||total|-":           {"-total", "−total", "- total", "-total.", "-total  0x7ef0  i16@0:8", "- (int)total;"},
		"||Cart|-+":           {"Cart : NSObject in Two"},
		"||add:to:|+":         {"+add:to:", "+ (void)add:(id)item to:(Cart *)cart;"},
		"||add:to:|-+":        {"add:to:", "@selector(add:to:)", `"add:to:"`},
		"Shop.Cart||total:|-": {"-[Shop.Cart total:]", "-[_TtC4Shop4Cart total:]"},
	} {
		for _, query := range queries {
			q, signs := explain.ParseQuery(query), ""
			for _, side := range q.Sides {
				signs += side.Sign()
			}
			assert.Equal(t, want, strings.Join([]string{q.Class, q.Category, q.Selector, signs}, "|"), query)
		}
	}
}
