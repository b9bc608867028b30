package origin

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/code"
)

// twins are the definitions of a method that have one Fingerprint.
type twins struct {
	functions []code.Function
	// definitions holds those of each function. One definition can be in several findings.
	definitions [][]*Definition
}

func findTwins(functions map[*Definition]code.Function) []*twins {
	type method struct {
		class, selector, fingerprint string
		side                         objc.Side
	}
	type place struct {
		method
		code.Function
	}
	groups, numbers := map[method]*twins{}, map[place]int{}
	byAddress := func(a, b *Definition) int { return cmp.Compare(a.Address(), b.Address()) }
	for _, d := range slices.SortedFunc(maps.Keys(functions), byAddress) {
		at := place{method{d.Class.Name, d.Method().Selector, d.Fingerprint, d.Side}, functions[d]}
		if d.Fingerprint == "" {
			continue
		}
		if groups[at.method] == nil {
			groups[at.method] = &twins{}
		}
		group := groups[at.method]
		if numbers[at] == 0 {
			group.functions, group.definitions = append(group.functions, at.Function), append(group.definitions, nil)
			numbers[at] = len(group.functions)
		}
		group.definitions[numbers[at]-1] = append(group.definitions[numbers[at]-1], d)
	}
	return slices.DeleteFunc(slices.Collect(maps.Values(groups)), func(group *twins) bool { return len(group.functions) == 1 })
}

// tellTwinsApart fills in the Data and the Landmarks of the twins that are not proved to have the same code.
func (e *Evidence) tellTwinsApart(functions map[*Definition]code.Function) {
	groups, orders := findTwins(functions), map[*objc.Image]*categoryOrder{}
	compared := make([][]code.Function, len(groups))
	for i, group := range groups {
		compared[i] = group.functions
	}
	for i, bodies := range code.Compare(compared...) {
		if bodies == code.Same {
			continue
		}
		byImage := map[*objc.Image]*twins{}
		for n, hash := range code.TellApart(groups[i].functions) {
			definitions := groups[i].definitions[n]
			for _, d := range definitions {
				d.Data = hash
			}
			image := definitions[0].List.Image
			inImage := cmp.Or(byImage[image], &twins{})
			byImage[image] = &twins{append(inImage.functions, groups[i].functions[n]), append(inImage.definitions, definitions)}
		}
		for image, inImage := range byImage {
			if len(inImage.functions) == 1 {
				continue
			}
			if orders[image] == nil {
				orders[image] = e.files[image].readCategoryOrder()
			}
			inImage.setLandmarks(orders[image])
		}
	}
}

// setLandmarks also gives the first twin the order of the merged categories' names, and the others the opposite one.
// That is all that shows where a category has nothing but the one method.
func (t *twins) setLandmarks(order *categoryOrder) {
	names := order.mergedInto(t.definitions[0][0])
	listed := make([][][]string, len(t.functions))
	for i, definitions := range t.definitions {
		listed[i] = [][]string{definitions[0].entriesBeside(-1), definitions[0].entriesBeside(1)}
	}
	for i, landmarks := range code.FindLandmarks(t.functions, listed) {
		if i == 1 {
			slices.Reverse(names)
		}
		for n := 1; n < len(names); n++ {
			landmarks = append(landmarks, names[n-1]+"|"+names[n])
		}
		for n, landmark := range landmarks {
			landmarks[n] = fmt.Sprintf("%06x", crc32.ChecksumIEEE([]byte(landmark))>>8)
		}
		for _, d := range t.definitions[i] {
			d.Landmarks = landmarks
		}
	}
}

// entriesBeside names the entries on one side in the definition's list, up to a rival. They stay there even if the linker folds their code.
func (d *Definition) entriesBeside(step int) (names []string) {
	const most = 64
	methods := d.List.Methods
	for i := d.Index + step; i >= 0 && i < len(methods) && len(names) < most && methods[i].Selector != d.Method().Selector; i += step {
		names = append(names, fmt.Sprint(step, " ", methods[i].Selector))
	}
	return names
}

// categoryOrder is the names of __objc_classname that are not those of classes. They are in the order of the link.
type categoryOrder struct {
	names []string
	// next gives the index of a name or, for a class, that of the first one after it.
	next map[string]int
}

func (file *imageFile) readCategoryOrder() *categoryOrder {
	order, isClass := &categoryOrder{next: map[string]int{}}, map[string]bool{}
	for _, class := range file.image.Classes {
		isClass[class.RuntimeName] = true
	}
	_, names := file.open().ReadClassNames()
	for name := range strings.SplitSeq(string(names), "\x00") {
		order.next[name] = len(order.names)
		if name != "" && isIdentifier([]byte(name)) && !isClass[name] {
			order.names = append(order.names, name)
		}
	}
	return order
}

// mergedInto gives the names of the first few categories that may have gone into a definition's list.
func (o *categoryOrder) mergedInto(d *Definition) []string {
	const most = 4
	names := mergedNames(d.List.Name())
	if first, found := o.next[cmp.Or(d.List.Name(), d.Class.Name)]; len(names) < 2 && found {
		names = o.names[first:]
	}
	return slices.Clone(names[:min(len(names), most)])
}
