package text_test

import (
	"flag"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"catscan/core/text"
)

func TestMatch(t *testing.T) {
	for tag, want := range map[string]text.Language{
		"zh-CN": text.Chinese, "zh_CN.UTF-8": text.Chinese, "ZH": text.Chinese,
		"en-GB": text.English, "fr": text.English, "": text.English,
	} {
		assert.Equal(t, want, text.Match(tag), tag)
	}
}

// A code that no catalogue has is its own template, which lets these cases show theirs.
func TestPlaceholders(t *testing.T) {
	for want, message := range map[string]text.Message{
		"":                  {},
		"1 class":           text.New("{n} {n|class|classes}", "n", 1),
		"0 classes":         text.New("{n} {n|class|classes}", "n", 0),
		"1,234,567 classes": text.New("{n} {n|class|classes}", "n", 1234567),
		"at 0x100007d00":    text.New("at {imp}", "imp", uint64(0x100007d00)),
		"b a b":             text.New("{y} {x} {y}", "x", "a", "y", "b"),
		"{y} stays text":    text.New("{x} stays text", "x", "{y}", "y", "b"),
		`a\x1b[2J`:          text.New("{x}", "x", "a\x1b[2J"),
		"(V1, V2)":          text.New("({x})", "x", text.New("{y}", "y", []string{"V1", "V2"})),
	} {
		assert.Equal(t, want, message.Error())
	}
}

func TestListsFollowTheLanguage(t *testing.T) {
	assert.Equal(t, "V1、V2", text.New("{x}", "x", []string{"V1", "V2"}).In(text.Chinese))
}

func TestChineseHasSpacesOnlyAroundLatinText(t *testing.T) {
	for value, want := range map[string]string{"Eat": "由 Eat 响应", "你的代码": "由你的代码响应", "0x10（归属未知）": "由 0x10（归属未知）响应"} {
		assert.Equal(t, want, text.New("由 {x} 响应", "x", value).In(text.Chinese))
	}
}

func TestCount(t *testing.T) {
	for n, want := range map[int]string{0: "0", 999: "999", 1000: "1,000", -100: "-100", -123456: "-123,456"} {
		assert.Equal(t, want, text.Count(n))
	}
}

func TestPrintable(t *testing.T) {
	for name, want := range map[string]string{
		"-[UIView <b>left</b>]": "-[UIView <b>left</b>]",
		"动物 é":                  "动物 é",
		"a\nb\tc\x00":           `a\nb\tc\x00`,
		"\x1b[31m\x7f":          `\x1b[31m\x7f`,
		"\u202eevil\u200b":      `\u202eevil\u200b`,
		"::error::x":            `\x3a:error::x`,
		"a\u3000::warning::x":   "a\u3000" + `\x3a:warning::x`,
		"a##[error]###vso[b]":   `a#\x23[error]#\x23#vso[b]`,
		"-[Pen move::] std::f":  "-[Pen move::] std::f",
		"caf\xe9":               `caf\xe9`,
	} {
		assert.Equal(t, want, text.Printable(name))
	}
}

func TestPrintableLeavesOnlyGraphicText(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		printed := text.Printable(string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes")) + rapid.String().Draw(t, "runes"))
		assert.True(t, utf8.ValidString(printed))
		for _, r := range printed {
			assert.True(t, unicode.IsGraphic(r), "%U", r)
		}
		assert.Equal(t, printed, text.Printable(printed))
	})
}
