package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

const example = "core/ui/examples/bin/Whoami"

// refused requires that the file is listed as unread for the given cause, before anything else is said.
func refused(t *testing.T, dir, args, file string, cause ...string) report {
	t.Helper()
	r := scan(t, dir, args)
	require.Len(t, r.Unread, 1)
	assert.Contains(t, r.Unread[0].Path, file)
	for _, word := range cause {
		assert.Contains(t, r.Unread[0].Reason, word)
	}
	text := prose(t, dir, args)
	before, _, found := strings.Cut(text, unwrap(r.Unread[0].Reason))
	assert.True(t, found, text)
	assert.Contains(t, before, file)
	assert.NotContains(t, before, "collision")
	return r
}

func TestFilesThatCannotBeRead(t *testing.T) {
	t.Parallel()
	pad := strings.Repeat("\x00", 4096)
	for cause, data := range map[string]string{
		"empty":        "",
		"Mach-O":       "Dear reader, this is a letter.\n",
		"ELF":          "\x7fELF\x02\x01\x01" + pad,
		"Windows":      "MZ" + pad[:58] + "\x40\x00\x00\x00PE\x00\x00" + pad,
		"shared cache": "dyld_v1   arm64\x00" + pad,
		"git lfs":      "version https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("0", 64) + "\nsize 12345\n",
		"disk image":   "\x78\x01\x73\x0d" + pad + "koly\x00\x00\x00\x04\x00\x00\x02\x00" + pad[:500],
		"pkg":          "xar!\x00\x1c\x00\x01" + pad,
		"zip":          "PK\x03\x04" + pad,
		"cut short":    string(fixture.Read(t, example)[:20000]),
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			dir := write(t, "dropped", []byte(data))
			assert.Empty(t, refused(t, dir, "dropped", "dropped", cause).findings())
			assert.Len(t, refused(t, dir, "dropped "+fixture.Path(example), "dropped", cause).findings(), 1, "the rest is still analysed")
		})
	}
}

func TestBuildsThatCannotBeRead(t *testing.T) {
	t.Parallel()
	const shop = `cp -r "$ROOT"/testdata/shop/* .; CHAIN=Shop.app/Frameworks/Chain.framework/Chain; `
	const legacy = "target i386 macos 10.13" + twoCategories
	for name, row := range map[string]struct {
		program, file, cause string
		findings             int
	}{
		"a bitcode object": {"CFLAGS=(-flto)" + twoCategories + "mv A.o in", "in", "bitcode", 0},
		"a bitcode member": {twoCategories + "CFLAGS=(-flto)\nC.o: UIView(C) -xx_go\narchive in A.o C.o B.o", "in", "bitcode", 1},
		"a legacy program": {legacy + "exe in A.o B.o", "in", "legacy", 0},
		"a legacy bundle":  {legacy + "link in -bundle A.o", "in", "legacy", 0},
		"a legacy object":  {legacy + "link in -r A.o B.o", "in", "legacy", 0},
		"a legacy archive": {legacy + "archive in A.o B.o", "in", "legacy", 0},
		"a thin archive":   {twoCategories + `"${LLVM}llvm-ar" --format=gnu rcT in A.o B.o`, "in", "thin", 0},
		"a password":       {shop + "zip -qr -P secret in.zip Shop.app; mv in.zip in", "in", "password", 0},
		"a dSYM alone":     {shop + "mv Shop.app.dSYM in", "Shop", "dSYM", 0},
		"a link map alone": {shop + "mv Shop-LinkMap.txt in", "in", "link map", 0},
		"an empty folder":  {"mkdir in", "in", "Mach-O", 0},
		"a zip of text":    {"echo text >a.txt; zip -q in.zip a.txt; mv in.zip in", "in", "Mach-O", 0},
		"no such file":     {"", "in", "", 0},
		"a cut zip":        {shop + "ipa all.ipa Shop.app; head -c 3000 all.ipa >in", "in", "zip", 0},
		"a cut framework":  {shop + "truncate -s 20000 $CHAIN; mkdir in; mv Shop.app in", "Chain", "cut short", 3},
		"a cut member":     {twoCategories + "C.o: UIView(C) -xx_go\narchive all.a A.o B.o C.o; head -c -300 all.a >in", "in", "cut short", 1},
		"a framework left in Git LFS": {
			shop + `printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%064d\nsize 65728\n' 0 >$CHAIN; mkdir in; mv Shop.app in`, "Chain", "git lfs", 3,
		},
		"a damaged entry": {shop + `ipa in.ipa Shop.app; mv in.ipa in
			at=$(grep -abo Chain.framework/Chain in | sed -n '1s/:.*//p'); printf damage | dd of=in bs=1 seek=$((at + 900)) conv=notrunc`, "Chain", "damaged", 3},
		"a damaged slice": {`lipo -create "$ROOT"/testdata/whoami/{arm64,armv7}/merged -output in
			at=$(lipo -detailed_info in | grep -A6 'architecture arm64' | awk '/offset/ {print $2}')
			printf '\377\377\377' | dd of=in bs=1 seek=$((at + 16)) conv=notrunc`, "in", "damaged", 1},
		"an empty framework binary": {shop + "truncate -s 0 $CHAIN; mkdir in; mv Shop.app in", "Chain", "empty", 3},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := refused(t, fixture.Build(t, row.program), "in", row.file, row.cause)
			var listed []string
			for _, line := range r.findings() {
				if !strings.Contains(line, "unprefixed") {
					listed = append(listed, line)
				}
			}
			assert.Len(t, listed, row.findings)
		})
	}
}

func TestEncryption(t *testing.T) {
	t.Parallel()
	const offset, size, id = 8, 12, 16
	p := newPatch(t, fixture.Read(t, example))
	command := p.command(lcEncryptionInfo64)
	p.put32(command+id, 1)
	assert.Empty(t, refused(t, write(t, "Whoami", p.data), "Whoami", "Whoami", "encrypted", "Xcode").findings())

	p.put32(command+offset, uint32(p.section("__text")))
	p.put32(command+size, 64)
	assert.Len(t, scan(t, write(t, "Whoami", p.data), "Whoami").only(t).Findings, 1, "only code is encrypted")
}

func TestEncryptedAppStillShowsItsFrameworks(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(dir, "Shop.app"), os.DirFS(fixture.Path("testdata/shop/Shop.app"))))
	p := newPatch(t, read(t, dir, "Shop.app/Shop"))
	p.put32(p.command(lcEncryptionInfo64)+16, 1)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "Shop.app/Shop"), p.data, 0o600))
	r := refused(t, dir, "Shop.app", "Shop.app/Shop", "encrypted")
	assert.Len(t, r.Processes[0].collisions(), 2)
}
