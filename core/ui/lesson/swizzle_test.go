package lesson_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSwizzling(t *testing.T) {
	// Both categories have +load, so otool's list of categories is the order of the exchanges, and the last hook runs first.
	const category = `(?m)^0\w+ 0x\w+ __OBJC_\$_CATEGORY_Animal_\$_(\w+)`
	hooks := matches(t, category, otool(t, "-ov Hooked"))[:2]
	slices.Reverse(hooks)
	assert.Equal(t, strings.Join(hooks, ", ")+", Animal", answer(t, 11, 4))
	assert.Regexp(t, `name speak, imp code of Animal(?s:.*)name speak, imp code of Eat`, figure(t, 11, 2))

	assert.Equal(t, []string{"Eat", "Eat"}, owners(t, "Cancelled", "-[Animal eat_speak]"))
	assert.Equal(t, "Animal", answer(t, 11, 6))
}
