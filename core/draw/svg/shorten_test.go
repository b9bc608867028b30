package svg

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
)

func TestDifferentNamesAreNeverShortenedAlike(t *testing.T) {
	names := []string{
		"(PaymentProviderAdditions)", "(PaymentProviderCardAdditions)", "(PaymentProviderBankAdditions)", "(PaymentGatewayBankAdditions)",
		"(PaymentGatewayCardAdditions)", "(支付渠道甲的扩展方法集合)", "(支付渠道乙的扩展方法集合)", strings.Repeat("a", 30), strings.Repeat("a", 31),
	}
	for width := 40; width < 260; width += 3 {
		for limit := 1; limit <= 2; limit++ {
			seen := map[string]string{}
			for _, name := range names {
				lines := CodeFont.WrapApart(name, width, limit, names)
				for _, line := range lines {
					assert.LessOrEqual(t, CodeFont.Width(line), width, line)
					assert.True(t, utf8.ValidString(line), line)
				}
				short := strings.Join(lines, "")
				assert.NotContains(t, seen, short, "%s in %d pixels", name, width)
				seen[short] = name
			}
		}
	}
	assert.Contains(t, CodeFont.FitApart(names[1], 120, names[:3]), "Card")
}
