package playground

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"catscan/core"
	"catscan/core/objc"
	"catscan/core/scene"
	"catscan/core/text"
	"catscan/core/ui/view"
	"catscan/internal/fixture"
)

func memberNames(holder Holder) (names []string) {
	for _, member := range holder.Members {
		names = append(names, member.Name)
	}
	return names
}

func TestEveryWayOfEditingRefusesARepeat(t *testing.T) {
	for _, line := range []string{"-nap", "@property name", "<NSCopying>", "exchange -name -x_name"} {
		s := begin(t, "preset", "animal")
		s.do(Edit{Op: "add", At: "Animal(Eat)", Value: line})
		s.do(Edit{Op: "add", At: "Animal(Play)", Value: line})
		twice, err := scene.Parse([]byte(s.Scene))
		require.NoError(t, err)
		play := twice.Images[0].Categories[1]
		play.Methods, play.Properties = append(play.Methods, play.Methods[2:]...), append(play.Properties, play.Properties...)
		play.Protocols = append(play.Protocols, play.Protocols...)
		if len(play.Swizzles) > 0 {
			play.Methods, play.Swizzles = nil, append(play.Swizzles, play.Swizzles...)
		}
		for _, edit := range []Edit{
			{Op: "add", At: "Animal(Play)", Value: line},
			{Op: "add", At: "Animal(Play)", Value: line + "\n" + line},
			{Op: "set", At: "Animal(Play)-play", Value: line},
			{Op: "move", At: "Animal(Eat)" + line, To: "Animal(Play)"},
			{Op: "rewrite", Value: string(twice.Encode())},
		} {
			outcome := s.try(edit)
			assert.Regexp(t, line+`"? is here already`, outcome.Problem[text.English], edit)
			assert.Empty(t, outcome.Scene)
		}
	}
}

func TestRepeatsThatALinkerMadeDoNotBlockEdits(t *testing.T) {
	s := begin(t, "open", excerptOf(t, "TestObject", "whoami/arm64/stripped").Scene)
	s.do(Edit{Op: "add", At: "class TestObject", Value: "-fresh"})
	s.do(Edit{Op: "rewrite", Value: strings.ReplaceAll(s.Scene, "TestObject", "Renamed")})
	assert.Contains(t, s.try(Edit{Op: "add", At: "class Renamed", Value: "-whoami"}).Problem[text.English], "is here already")
}

func TestAMovedExchangeBringsItsLoad(t *testing.T) {
	s := begin(t, "preset", "animal")
	s.do(Edit{Op: "add", At: "Animal(Eat)", Value: "exchange -name -eat_name"})
	s.do(Edit{Op: "move", At: "Animal(Eat)exchange -name -eat_name", To: "Animal(Play)"})
	assert.Equal(t, []string{"-run", "-play", "+load", "exchange -name -eat_name"}, memberNames(s.Outline[0].Categories[1]))
}

func TestCategoriesOfOneNameKeepTheirFiles(t *testing.T) {
	s := begin(t, "preset", "animal")
	s.do(Edit{Op: "set", At: "Animal(Play)", Field: "name", Value: "Eat"})
	s.do(Edit{Op: "move", At: "Animal(Eat)File1.o", Field: "later"})
	first, second := s.Outline[0].Categories[0], s.Outline[0].Categories[1]
	assert.Equal(t, []string{"File2.o", "-play", "File1.o", "-eat"}, []string{first.Detail, first.Members[1].Name, second.Detail, second.Members[1].Name})
}

const header = `// Copyright - someone; "quoted
#import <UIKit/UIKit.h>
@class Food;
typedef NS_ENUM(NSInteger, Gait) { GaitWalk = -1, GaitRun };
@protocol DogDelegate <NSObject>
- (void)dogDidBark;
@end
NS_ASSUME_NONNULL_BEGIN
API_AVAILABLE(ios(13.0))
@interface Dog : NSObject <NSCopying,
    NSCoding> {
    int _age;
}
/** Its name - never nil; really. */
@property (nonatomic, copy) NSArray<NSString *> *names API_AVAILABLE(ios(13.0));
#pragma mark - Moving
- (void)moveTo:(CGPoint)point
    completion:(void (^)(BOOL done))completion MY_DEPRECATED("use - run;");
- (instancetype)init NS_DESIGNATED_INITIALIZER;
- (Gait)gaitFor:(uint32_t)speed; // an enum
+ (void)log:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
@end
NS_ASSUME_NONNULL_END`

func TestPasting(t *testing.T) {
	for source, want := range map[string][]string{
		header: {
			"- (void)moveTo:(CGPoint)point completion:(void (^)(BOOL done))completion", "- (instancetype)init", "-gaitFor:",
			"+ (void)log:(NSString *)format", "@property names", "<NSCopying>", "<NSCoding>",
		},
		"@interface A () <P>\n@property int n;\n@end\n@implementation A\n- (void)a\n{\n}\n@end":   {"- (void)a", "@property n", "<P>"},
		"@property int a, b; @property (copy) NSString *c MY_OLD(\"use a, b\"), *URL_KEY MY_NEW;": {"@property a", "@property b", "@property c", "@property URL_KEY"},
		"@property void (*f)(int a);\n@property (copy)\n  NSArray<void (^)(id, id)> *all;":        {"@property f", "@property all"},
		"@interface A : Box<NSString *>\n-a;\n@end\n@implementation A\n-a {}\n-b {}\n@end":        {"-a", "-b"},
		"@implementation A\nstatic int n = x - y;\nstatic id s = @\"; -z\";\n-a {}\n@end":         {"-a"},
		"\ufeff#define D(x) \\\n -x\n@interface\u00a0A\n-\u00a0(void)a;\n@end":                    {"- (void)a"},
		"-a\r\n+b:\r\n\r\n-c:d:\r\n":                                     {"-a", "+b:", "-c:d:"},
		"-a, -b,+c <P> @property x":                                      {"-a", "-b", "+c", "@property x", "<P>"},
		"#import <A/A.h> @interface A (B) - (void)a; - (int)b; @end":     {"- (void)a", "- (int)b"},
		"@implementation A\n- (id)a { if (x) { return @\"}\"; } }\n@end": {"- (id)a"},
		"-a\nexchange -a -[MyClass b]\n-b":                               {"-a", "+load", "-b", "exchange -a -[MyClass b]"},
	} {
		s := begin(t, "preset", "empty")
		s.do(Edit{Op: "add", At: "image App", Field: "class"})
		s.do(Edit{Op: "add", At: "class MyClass", Value: source})
		assert.Equal(t, want, memberNames(s.Outline[0].Classes[0]))
		assert.Empty(t, s.Left)
	}
}

func TestAnyPasteIsAnswered(t *testing.T) {
	s := begin(t, "preset", "animal")
	require.NoError(t, flag.Set("rapid.seed", "1"))
	pieces := append(strings.Fields(`- + ( ) [ ] { } < > @ @interface @end @property ; : , # // /* */ " \ = * ^ exchange run NS_X 猫 ...`), " ", " ", "\n")
	rapid.Check(t, func(t *rapid.T) {
		pasted := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "pieces"), "")
		outcome := s.try(Edit{Op: "add", At: "Animal(Eat)", Value: pasted})
		assert.True(t, outcome.Problem != nil || outcome.Scene != s.Scene)
	})
}

func TestWhatAPasteCannotAddIsHandedBack(t *testing.T) {
	s, list := begin(t, "preset", "animal"), ""
	for i := range 200 {
		list += fmt.Sprintf("- (void)method%d; ", i)
	}
	outcome := s.try(Edit{Op: "add", At: "Animal(Eat)", Value: list + "-run; oops"})
	assert.Len(t, outcome.Outline[0].Categories[0].Members, 202)
	assert.Equal(t, "-run; oops", outcome.Left)
	assert.Contains(t, outcome.Problem[text.English], "-run is here already")

	outcome = s.try(Edit{Op: "add", At: "Animal(Eat)", Value: "@interface A\n-a;\n@end\n@interface B\n-b;\n@end"})
	assert.Equal(t, "@interface B", outcome.Left)
	assert.NotContains(t, outcome.Scene, "-b")

	for _, op := range []Edit{{Op: "add", At: "Animal(Eat)"}, {Op: "set", At: "Animal(Eat)"}, {Op: "set", At: "Animal(Eat)-eat"}} {
		for _, start := range []string{"", "-", "<", "exchange ", "-("} {
			op.Value = start + strings.Repeat("not valid ", 400)
			assert.Less(t, len(s.try(op).Problem[text.English]), 300)
		}
	}
}

// TestTypesAreEncodedAsClangDoes compiles a method for each type, and compares the encodings without their offsets.
func TestTypesAreEncodedAsClangDoes(t *testing.T) {
	types := strings.Split("int8_t,uint8_t,int16_t,uint16_t,int32_t,uint32_t,int64_t,uint64_t,intptr_t,uintptr_t,size_t,ptrdiff_t,"+
		"signed char,unsigned int,unsigned long int,short int,long double,uint8_t *,uint32_t *,int_least8_t,uint_least16_t,uint_fast32_t,int_fast64_t,void (*)(int)", ",")
	source := "#import <UIKit/UIKit.h>\n"
	for _, name := range types {
		if stem, isTypedef := strings.CutSuffix(name, "_t"); isTypedef { // there are no headers, but the compiler knows these
			source += "typedef __" + strings.ToUpper(stem) + "_TYPE__ " + name + ";\n"
		}
	}
	source += "@interface A : NSObject @end\n@implementation A\n"
	declarations := map[string]string{}
	for i, name := range types {
		selector := fmt.Sprint("m", i)
		declarations[selector] = "- (" + name + ")" + selector
		source += declarations[selector] + " { return 0; }\n"
	}
	dir := fixture.Build(t, "objc A <<'SOURCE'\n"+source+"@end\nSOURCE\nexe App A.o")
	scan, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(dir), Path: "App"}}, core.Options{})
	require.NoError(t, err)
	defer scan.Close()
	compiled := scan.Results[0].Process.Main.Classes[0].Methods[objc.Instance].Methods
	require.Len(t, compiled, len(types))
	for _, method := range compiled {
		_, entry, err := (&scene.Method{Name: declarations[method.Selector]}).Entry()
		require.NoError(t, err)
		assert.Equal(t, strings.Replace(method.Types, "16@0:8", "@:", 1), entry.Types, declarations[method.Selector])
	}
}

func TestExcerptOfAScene(t *testing.T) {
	parsed, err := scene.Parse([]byte(`{"catscanScene": 1, "images": [{"name": "<b>x</b>", "classes": [{"name": "A"}]},
		{"name": "Secret", "classes": [{"name": "Hidden"}]}, {"name": "Kit", "categories": [{"class": "A", "name": "K", "methods": ["-run"]}]}],
		"minOS": "16.0"}`))
	require.NoError(t, err)
	scan, err := core.OpenScene(parsed)
	require.NoError(t, err)
	v := view.New(scan).View("", text.English)
	cut, err := SceneOf(v, ExcerptRequest{Class: "A"})
	require.NoError(t, err)
	assert.NotRegexp(t, "Secret|Hidden", cut.Scene)
	assert.Equal(t, []string{"<b>x</b>", "Kit"}, cut.Reveals[0].Names)
	assert.Equal(t, []int{0, -1, 1}, cut.Images)
	whole, err := SceneOf(v, ExcerptRequest{Class: "A", Whole: true})
	require.NoError(t, err)
	assert.Equal(t, string(parsed.Encode()), whole.Scene)
	assert.Equal(t, []int{0, 1, 2}, whole.Images)
}
