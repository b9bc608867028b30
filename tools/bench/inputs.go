package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"path/filepath"

	"catscan/internal/fixture"
	"catscan/tools/internal/cache"
	"catscan/tools/internal/npm"
)

// input is a file that is fetched or generated only when a row needs it.
type input struct {
	name string
	path func() (string, error)
}

// Real SDKs, built by Xcode. They belong to their vendors and stay in the cache.
var (
	instabugPackage = npm.Package{Spec: "instabug-reactnative@10.13.0", SHA256: "6cd32cb2823f5c1aa60c96de9f9f19482caf8ae4941831fa903f820ec9da8458"}
	zoomPackage     = npm.Package{Spec: "react-native-zoom-us@1.0.1", SHA256: "a8b8d395f0da4fd3f778fe0758208020f1a2027071d468a0b74737d7a97499a4"}
	firebasePackage = npm.Package{Spec: "cordova-plugin-firebase@2.0.6", SHA256: "6f3fd9d4c9ec19700358015d047c25ca1968eef80be1044b4ee35614df3a251d"}

	instabug  = published(instabugPackage, "ios/Instabug.xcframework/ios-arm64_armv7/Instabug.framework/Instabug")
	mobileRTC = published(zoomPackage, "ios/libs/MobileRTC.framework/MobileRTC")
	firebase  = published(firebasePackage, "src/ios/Firebase/Performance/FirebasePerformance.framework/FirebasePerformance")
)

func given(path string) input {
	return input{filepath.Base(path), func() (string, error) { return path, nil }}
}

func published(from npm.Package, file string) input {
	return input{filepath.Base(file), func() (string, error) {
		folder, err := from.Fetch()
		return filepath.Join(folder, file), err
	}}
}

// generated is a file in a cached folder, which fill creates once for each seed.
func generated(name, folder, file string, fill func(dir string) error) input {
	return input{name, func() (string, error) {
		dir, err := cache.Folder(fmt.Sprintf("bench/seed%d/%s", *seed, folder), func(dir string) error {
			log.Printf("generating %s", folder)
			return fill(dir)
		})
		return filepath.Join(dir, file), err
	}}
}

// link compiles every source in dir, runs the program, and removes sources and objects.
func link(dir, program string) error {
	_, err := fixture.Execute(context.Background(), dir, `
		LD=lld CFLAGS=()
		renice -n 10 $$ >/dev/null
		for source in *.m; do
			if (($(jobs -r | wc -l) >= $(nproc))); then wait -n; fi
			occ "${source%.m}.o" "$source" &
		done
		wait
		`+program+`
		rm ./*.m ./*.o`)
	return err
}

// realApp is an archive like that of a real app: static SDKs linked together and stripped, two frameworks, and the dSYM.
func realApp() input {
	return generated("an app of real SDKs", "real", "Shop.zip", func(dir string) error {
		firebaseFolder, firebaseErr := firebasePackage.Fetch()
		instabugFile, instabugErr := instabug.path()
		zoomFile, zoomErr := mobileRTC.path()
		if err := errors.Join(firebaseErr, instabugErr, zoomErr); err != nil {
			return err
		}
		_, err := fixture.Execute(context.Background(), dir, fmt.Sprintf(`target arm64 ios 12.0; FRAMEWORKS=Shop.app/Frameworks
			for file in %q %q; do
				mkdir -p "$FRAMEWORKS/${file##*/}.framework"; lipo "$file" -thin arm64 -output "$FRAMEWORKS/${file##*/}.framework/${file##*/}"
			done
			for folder in $(find %q -name '*.framework' | sort); do
				name=$(basename "$folder" .framework)
				[[ ! -f $folder/$name || -f $name.a ]] || cp "$folder/$name" "$name.a"
			done
			app Shop -ObjC ./*.a -framework Instabug -framework MobileRTC -undefined dynamic_lookup
			dsym Shop.app/Shop Shop.app.dSYM 2>/dev/null; "${LLVM}llvm-strip" Shop.app/Shop
			zip -qr Shop.zip Shop.app Shop.app.dSYM; rm ./*.a ./*.[om]`, instabugFile, zoomFile, firebaseFolder))
		return err
	})
}
