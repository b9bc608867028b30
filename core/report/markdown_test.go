package report

import (
	"flag"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"catscan/core/text"
)

// Whatever a binary calls things, a GitHub-flavoured renderer shows just those characters.
func TestNamesStayTextInMarkdown(t *testing.T) {
	pieces := strings.Split("`,``,\\,*,**,_,[,],(,),![x](y),<b>,<!--,&amp;,|,~~,#,@team,-[,+[,-,+,1.,2),---,===,.,;, ,\n,a,类,、,http://a.example,www.a.example,a@b.example", ",")
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM))
	code := regexp.MustCompile(`<code>.*?</code>`)
	require.NoError(t, flag.Set("rapid.seed", "1"))
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8).Draw(t, "pieces"), "")
		message := text.New("report.notice", "path", name, "reason", name+" end")
		var page strings.Builder
		require.NoError(t, renderer.Convert([]byte("- "+markdown{}.escape(message)), &page))
		item := strings.TrimSuffix(strings.TrimPrefix(page.String(), "<ul>\n<li>"), "</li>\n</ul>\n")
		assert.NotRegexp(t, `[<@#]`, code.ReplaceAllString(item, ""))
		shown := html.UnescapeString(strings.NewReplacer("<code>", "", "</code>", "").Replace(item))
		assert.Equal(t, strings.TrimSpace(message.Error()), shown)
	})
}
