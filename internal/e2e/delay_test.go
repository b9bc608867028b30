package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

// No linker here writes a dylib_use_command. So the app links "delayed", which stands for the framework D under a name
// with room for the flags, and its load command is patched. The answers are those of dyld 1378's partitionDelayLoads,
// runInitializersBottomUp and resolveSymbol.
func TestDelayInit(t *testing.T) {
	t.Parallel()
	const (
		name                = "____@rpath/D.framework/D"
		reexport, delayInit = 2, 8
		waits               = "warning collision -[UIView xx_go] depends: A@App B@D"
		loaded              = "warning collision -[UIView xx_go] load-order: A@App B@D"
		start               = "target arm64 ios 18.0" + twoCategories + "link delayed -dylib -install_name " + name + "\n"
	)
	interposes := func(section string) string {
		return `printf '.section ` + section + `\n.p2align 3\n.quad _new, _objc_msgSend\n.text\n_new: ret\n' >i.s; occ i.o i.s
			framework D B.o i.o; app App A.o delayed`
	}
	for _, c := range []struct {
		scenario
		flags uint32
	}{
		{scenario{name: "it waits, with what only it links", layout: "App arm64: App (D) (E)", findings: waits,
			program: "framework E; framework D B.o -framework E; app App A.o delayed"}, delayInit},
		{scenario{name: "another link loads it, in its first place", layout: "App arm64: App D E", findings: loaded,
			program: "framework D B.o; framework E -framework D; app App A.o delayed -framework E"}, delayInit},
		{scenario{name: "a re-export is never delayed", layout: "App arm64: App D", findings: loaded,
			program: "framework D B.o; app App A.o delayed"}, delayInit | reexport},
		{scenario{name: "it interposes", layout: "App arm64: App D", findings: loaded, program: interposes("__DATA,__interpose")}, delayInit},
		{scenario{name: "it interposes by a section's type", layout: "App arm64: App D", findings: loaded,
			program: "LD=lld; " + interposes("__DATA,__swaps,interposing")}, delayInit},
		{scenario{name: "+load passes through it", layout: "App arm64: App F G E (D)", loads: "+[E load]\n+[F load]\n+[G load]",
			program: `D.o: D +(void)load
				E.o: E +(void)load
				F.o: F +(void)load
				G.o: G +(void)load
				framework E E.o; framework D D.o -framework E; framework F F.o; framework G G.o -framework E
				app App delayed -framework F -framework G`}, delayInit},
		{scenario{name: "a flat bind finds it first, and does not load it", layout: "App arm64: App E F (D)",
			findings: "warning collision -[Cart total] certain: C@F class@D\nwarning duplicate-class Cart",
			program: `Cart.o: Cart -total
				C.o: Cart(C) -total
				framework D Cart.o; framework E Cart.o; framework F C.o -undefined dynamic_lookup
				app App delayed -framework E -framework F`}, delayInit},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, start+c.program)
			p := newPatch(t, read(t, dir, "App.app/App"))
			const nameOffset, marker = 28, 0x1a741800
			command := bytes.Index(p.data, []byte(name)) - 24
			p.put32(command+8, nameOffset)
			p.put32(command+12, marker)
			p.put32(command+24, c.flags)
			require.NoError(t, os.WriteFile(filepath.Join(dir, "App.app/App"), p.data, 0o600))
			c.check(t, dir)
		})
	}
}
