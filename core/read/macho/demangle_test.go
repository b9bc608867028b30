package macho

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClassNameOfSymbol(t *testing.T) {
	for symbol, want := range map[string]string{
		"_OBJC_CLASS_$_Cart":                     "Cart",
		"_OBJC_CLASS_$__TtC4Shop4Cart":           "Shop.Cart",
		"_OBJC_CLASS_$__TtCV4Shop4Cart3Row":      "Shop.Cart.Row",
		"_OBJC_CLASS_$__TtC4Shop9Cart":           "_TtC4Shop9Cart",
		"_$s4Shop4CartCN":                        "Shop.Cart",
		"_$s4Shop0A4CartCN":                      "Shop.ShopCart",
		"_$s4ShopAACN":                           "Shop.Shop",
		"_$s4Shop4CartVABCN":                     "Shop.Cart.Cart",
		"_$s4Shop4CartV3AdsE3RowCN":              "Ads.Shop.Cart.Row",
		"_OBJC_CLASS_$__TtCE3AdsV4Shop4Cart3Row": "Ads.Shop.Cart.Row",
		"_main":                                  "_main",
	} {
		assert.Equal(t, want, classNameOfSymbol(symbol))
	}
}
