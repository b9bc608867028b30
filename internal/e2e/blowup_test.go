package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/internal/fixture"
)

// Each of these small files stands for 100 million of something, if it is read naively.
func TestListsThatAllPointAtOneHugeList(t *testing.T) {
	t.Parallel()
	const list = `
		methods _one, xx_go, _imp
		.section __TEXT,__objc_methname,cstring_literals
		Lname: .asciz "xx_go"
		.section __DATA,__objc_const
		.p2align 3
		_methods: .long 24, 10000
		.rept 10000; .quad Lname, Lname, _imp; .endr
		_properties: .long 16, 10000
		.rept 10000; .quad Lname, Lname; .endr
		_protocol: .quad 0, Lname, 0, 0, 0, 0, 0, 0, 72
		_protocols: .quad 10000
		.rept 10000; .quad _protocol; .endr
		_property: .long 16, 1
		.quad Lname, Lname
	`
	for name, lists := range map[string]string{
		"methods": "_methods, 0, 0, 0", "properties": "0, 0, 0, _properties", "protocols": "0, 0, _protocols, _property",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, "swift A <<'E'"+strings.ReplaceAll(list, "; ", "\n")+numbered(10_000, `
				.section __DATA,__objc_const
				_category%[1]d: .quad Lname, _OBJC_CLASS_$_UIView, `+lists+`, 0
				.section __DATA,__objc_catlist,regular,no_dead_strip
				.quad _category%[1]d`)+"\nE\nLD=lld app App A.o -no_objc_relative_method_lists")
			for _, args := range []string{"scan --format json App.app", "scan --format json A.o", "dump App.app", "draw --class UIView App.app"} {
				out := run(t, dir, strings.Fields(args)...)
				assert.Less(t, len(out.stdout), 20*mib, args)
				assert.Equal(t, 2, out.status, "%s must list the file as unread", args)
			}
		})
	}
}

// Each class's category has a property to look for, and a method to compare, in all its superclasses.
func TestDeepHierarchy(t *testing.T) {
	t.Parallel()
	const depth = 2000
	var source strings.Builder
	for i := range depth {
		fmt.Fprintf(&source, `@interface C%[2]d : C%[1]d @end @implementation C%[2]d + (void)load {} @end
			@interface C%[2]d (A) @property int xx_absent; @end @implementation C%[2]d (A) - (void)xx_%[2]d {} @end
		`, i, i+1)
	}
	dir := fixture.Build(t, `CFLAGS=(); objc A <<'E'
		#import <Foundation/Foundation.h>
		#define C0 NSObject
		`+source.String()+"E")
	p := scan(t, dir, "A.o").only(t)
	assert.Len(t, p.Findings, depth)
	assert.Len(t, p.Loads, depth)
}
