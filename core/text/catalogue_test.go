package text_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/text"
)

var placeholder = regexp.MustCompile(`\{(\w+)(\|[^{}|]*\|[^{}|]*)?\}`)

// entries gives a whole catalogue, by code.
func entries(t *testing.T, language text.Language) map[string]string {
	paths, err := filepath.Glob(string(language) + "/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	all := map[string]string{}
	for _, path := range paths {
		topic := strings.TrimSuffix(filepath.Base(path), ".json")
		for key, template := range language.Topic(topic) {
			all[topic+"."+key] = template
		}
	}
	return all
}

// arguments gives the names that a template uses, and those among them that it
// prints. One that only picks an English plural needs no counterpart in Chinese.
func arguments(template string) (used, printed []string) {
	for _, match := range placeholder.FindAllStringSubmatch(template, -1) {
		used = append(used, match[1])
		if match[2] == "" {
			printed = append(printed, match[1])
		}
	}
	return used, printed
}

func TestCataloguesAgree(t *testing.T) {
	english, chinese := entries(t, text.English), entries(t, text.Chinese)
	for code := range chinese {
		assert.NotEmpty(t, english[code], "%s has no English", code)
	}
	for code, template := range english {
		assert.NotEmpty(t, chinese[code], "%s has no Chinese", code)
		used, printed := arguments(template)
		translated, _ := arguments(chinese[code])
		assert.Subset(t, used, translated, "placeholders of %s", code)
		assert.Subset(t, translated, printed, "placeholders of %s", code)
		assert.NotContains(t, placeholder.ReplaceAllString(template+chinese[code], ""), "{", "malformed placeholder in %s", code)
	}
}

func TestSourceUsesCodesThatExist(t *testing.T) {
	english := entries(t, text.English)
	files, calls := token.NewFileSet(), 0
	for _, root := range []string{"../../core", "../../cmd", "../../wasm"} {
		for _, path := range goFiles(root) {
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			for node := range ast.Preorder(file) {
				call, code := literalCall(node)
				if code == "" {
					continue
				}
				calls++
				where := files.Position(call.Pos())
				assert.NotEmpty(t, english[code], "%s: no such code: %s", where, code)
				if call.Ellipsis.IsValid() {
					continue
				}
				var given []string
				for i := 1; i+1 < len(call.Args); i += 2 {
					given = append(given, literal(call.Args[i]))
				}
				for _, match := range placeholder.FindAllStringSubmatch(english[code], -1) {
					assert.Contains(t, given, match[1], "%s: %s lacks an argument", where, code)
				}
			}
		}
	}
	assert.Positive(t, calls)
}

func goFiles(root string) []string {
	var paths []string
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// literalCall matches text.New("topic.key", …).
func literalCall(node ast.Node) (*ast.CallExpr, string) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 || types.ExprString(call.Fun) != "text.New" {
		return nil, ""
	}
	return call, literal(call.Args[0])
}

func literal(expression ast.Expr) string {
	if basic, ok := expression.(*ast.BasicLit); ok {
		value, _ := strconv.Unquote(basic.Value)
		return value
	}
	return ""
}

func TestNew(t *testing.T) {
	assert.Equal(t, ", ", text.New("common.comma").In(text.English))
	assert.Equal(t, "、", text.New("common.comma").In(text.Chinese))
}

// The Chinese has one word for each term. These are the other words, with the one to use.
var chineseTerms = map[string]string{
	"框架": "framework", "链接映射": "Link Map", "link map": "Link Map", "应用.|.应用": "App",
	"已经?实现（realize": "已 realize", "来源未知": "归属未知", "[^d{] selector": "选择子", "请运行时": "让运行时", "更新的运行时": "较新的运行时",
}

func TestChineseTermsAreConsistent(t *testing.T) {
	chinese := entries(t, text.Chinese)
	for other, term := range chineseTerms {
		pattern := regexp.MustCompile(other)
		for code, template := range chinese {
			assert.NotRegexp(t, pattern, strings.ReplaceAll(template, "-[Class selector]", ""), "%s should say %s", code, term)
		}
	}
}
