package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

const copyShop = `cp -r "$ROOT/testdata/shop/Shop.app" .` + "\n"

func TestTarArchives(t *testing.T) {
	t.Parallel()
	want := scan(t, fixture.Path("testdata/shop"), "Shop.app")
	for name, pack := range map[string]string{
		"plain":              "tar cf in Shop.app",
		"gzip":               "tar czf in ./Shop.app",
		"v7":                 "tar --format=v7 -cf in Shop.app",
		"v7 in gzip":         "tar --format=v7 -czf in Shop.app",
		"bzip2":              "tar cjf in Shop.app",
		"padded with zeros":  "tar czf in Shop.app; head -c 900 /dev/zero >>in",
		"padded bzip2":       "tar cjf in Shop.app; head -c 900 /dev/zero >>in",
		"sparse":             "dd if=/dev/zero of=Shop.app/Shop bs=1 count=1 seek=400000000 2>/dev/null; tar cSf in Shop.app",
		"in a zip":           "tar cf a.tar Shop.app; zip -q in.zip a.tar; mv in.zip in",
		"around an ipa":      "ipa a.ipa Shop.app; tar czf in a.ipa",
		"an entry replaced":  "mv Shop.app/Shop real; echo old >Shop.app/Shop; tar cf in Shop.app; mv real Shop.app/Shop; tar rf in Shop.app/Shop",
		"beside other data":  "mkdir in; tar czf in/a.tgz Shop.app; echo log | gzip >in/a.log.gz; printf '\\3757zXZ\\0' >in/b.json.xz",
		"beside Android's":   "echo x >x; zip -q classes.jar x; zip -q a.aar classes.jar; tar czf in Shop.app a.aar",
		"an asset in an app": "echo x >x; tar czf Shop.app/a.tgz x; printf '\\3757zXZ\\0' >Shop.app/b.xz; tar czf in Shop.app",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.Equal(t, want, scan(t, fixture.Build(t, copyShop+pack), "in"))
		})
	}
}

func TestCodeThatWasNotRead(t *testing.T) {
	t.Parallel()
	const flip = `flip() { printf X | dd of="$1" bs=1 conv=notrunc 2>/dev/null seek="$(grep -abo -m1 colorWithHex "$1" | sed -n '1s/:.*//p')"; }
		header() { printf $3 | dd of=$1 bs=1 conv=notrunc 2>/dev/null seek=$(($(LC_ALL=C grep -aboP '\xcf\xfa\xed\xfe.{8}\x06' $1 | LC_ALL=C sed -n '1s/:.*//p') + $2)); }
		`
	for name, c := range map[string]struct{ program, path, reason string }{
		"a stored entry":            {"ipa in/a.ipa Shop.app -0; flip in/a.ipa", "Shop.app/", "checksum"},
		"a tar stored in a zip":     {"tar cf a.tar Shop.app; zip -q0 in/a.zip a.tar; flip in/a.zip", "a.tar", "checksum"},
		"a short tar":               {"tar cf a.tar Shop.app/Shop; head -c 2000 a.tar >in/a.tar", "a.tar", "truncated tar"},
		"a tar without its end":     {"tar -b1 -cf a.tar Shop.app; head -c $(($(wc -c <a.tar) - 1024)) a.tar >in/a.tar", "a.tar", "truncated tar"},
		"a short gzip":              {"tar czf a.tgz Shop.app; head -c 900 a.tgz >in/a.tgz", "a.tgz", "truncated tar"},
		"a wrong gzip checksum":     {"tar czf a.tgz Shop.app; (head -c $(($(wc -c <a.tgz) - 8)) a.tgz; printf 12345678) >in/a.tgz", "a.tgz", "checksum"},
		"three tars deep":           {"tar czf a.tgz Shop.app; tar czf b.tgz a.tgz; tar cf in/c.tar b.tgz", "a.tgz", "nested too deep"},
		"a compressed binary":       {"gzip <Shop.app/Shop >in/Shop.gz", "Shop.gz", "gunzip"},
		"xz":                        {`printf '\3757zXZ\0' >in/a.tar.xz`, "a.tar.xz", "tar -xf"},
		"deb":                       {`printf '!<arch>\ndebian-binary   ' >in/a.deb`, "a.deb", "dpkg-deb -x"},
		"an expanded pkg":           {`mkdir in/a.pkg; printf pbzx >in/a.pkg/Payload`, "Payload", "aa extract"},
		"no executable":             {"rm Shop.app/Shop; mv Shop.app in", "Shop.app", "without its executable"},
		"the same in an ipa":        {"rm Shop.app/Shop; ipa in/a.ipa Shop.app", "Shop.app", "without its executable"},
		"a dangling executable":     {"ln -sf nowhere Shop.app/Shop; tar czf in/a.tgz Shop.app", "Shop.app", "without its executable"},
		"only a helper":             {"plist Shop.app Shop; mv Shop.app/Shop Shop.app/helper; mv Shop.app in", "Shop.app", "without its executable"},
		"a hollow extension":        {"mkdir -p Shop.app/PlugIns/E.appex; plist Shop.app/PlugIns/E.appex E; mv Shop.app in", "E.appex", "without its executable"},
		"a framework's headers":     {"mkdir in/F.framework; plist in/F.framework F; mv Shop.app in", "F.framework", "without its executable"},
		"an xcframework's headers":  {"F=in/F.xcframework/ios-arm64/F.framework; mkdir -p $F/Headers; echo >$F/Headers/F.h; mv Shop.app in", "F.framework", "without its executable"},
		"an xcframework's library":  {"mkdir -p in/K.xcframework/ios-arm64/Headers; plist in/K.xcframework K; mv Shop.app in", "K.xcframework", "without its executable"},
		"another CPU in a header":   {`ipa in/a.ipa Shop.app -0; header in/a.ipa 4 '\7'`, "Shop.app/", "checksum"},
		"a dSYM's type in a header": {`ipa in/a.ipa Shop.app -0; header in/a.ipa 12 '\12'`, "Shop.app/", "checksum"},
		"a plug-in":                 {"mkdir -p in/P.plugin/Contents; plist in/P.plugin/Contents P; mv Shop.app in", "P.plugin", "without its executable"},
		"compress":                  {`printf '\37\235\220' >in/A.TAR.Z`, "A.TAR.Z", "tar -xf"},
		"a Mac app with no MacOS":   {"mkdir -p in/M.app/Contents; plist in/M.app/Contents M; mv Shop.app in", "M.app", "without its executable"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, copyShop+flip+"mkdir in\n"+c.program)
			unread := scan(t, dir, "in").Unread
			require.Len(t, unread, 1)
			assert.Contains(t, unread[0].Path, c.path)
			assert.Contains(t, unread[0].Reason, c.reason)
			assert.Equal(t, 2, run(t, dir, "scan", "in").status)
		})
	}
}

func TestBundlesThatNeedNothingMore(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, copyShop+`mv Shop.app/Shop Shop.app/Store; plist Shop.app Store
		mkdir Shop.app/Art.bundle Shop.app/Frameworks/Static.framework Stub.framework
		plist Shop.app/Art.bundle Art; plist Shop.app/Frameworks/Static.framework Static
		plist Stub.framework Stub; echo '--- !tapi-tbd' >Stub.framework/Stub.tbd
		mkdir -p Script.app/Contents/MacOS; plist Script.app/Contents start; echo '#!/bin/sh' >Script.app/Contents/MacOS/start
		mkdir -p K.xcframework/ios real; plist K.xcframework K; cp "$ROOT/testdata/shop/libAds.a" real; ln -s ../../real/libAds.a K.xcframework/ios
		mkdir -p Index.noindex/A.app; plist Index.noindex/A.app A
		tar czf all.tgz *.app *framework real Index.noindex`)
	for _, input := range []string{".", "all.tgz"} {
		assert.Empty(t, scan(t, dir, input).Unread, input)
	}
}
