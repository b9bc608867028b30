package scene

import (
	"cmp"
	"slices"

	"catscan/core/objc"
)

// bindClasses points each class reference at the class in the image that it names, or by default in its own image.
// Other references are left for the process to find by name.
func bindClasses(images []*objc.Image) {
	defined := map[[2]string]*objc.Class{}
	for _, image := range slices.Backward(images) {
		for _, class := range slices.Concat(image.Classes, image.Stubs) {
			defined[[2]string{image.Path, class.Name}] = class
		}
	}
	for _, image := range images {
		resolve := func(ref *objc.ClassRef) { ref.Local = defined[[2]string{cmp.Or(ref.Library, image.Path), ref.Name}] }
		for _, class := range slices.Concat(image.Classes, image.Stubs) {
			resolve(&class.Super)
		}
		for _, category := range image.Categories {
			resolve(&category.Class)
		}
		for i := range image.Swizzles {
			resolve(&image.Swizzles[i].Target.Class)
			resolve(&image.Swizzles[i].With.Class)
		}
	}
}

// assignListAddresses makes up an address for each list that has none, so that a pointer to it has a value to show.
func assignListAddresses(image *objc.Image) {
	const firstList, listSize = 0x8000, 0x100
	var addresses []*uint64
	collect := func(lists *objc.Lists) {
		for _, side := range objc.Sides {
			if list := lists.Methods[side]; list != nil {
				addresses = append(addresses, &list.Address)
			}
			if list := lists.Properties[side]; list != nil {
				addresses = append(addresses, &list.Address)
			}
		}
		if lists.Protocols != nil {
			addresses = append(addresses, &lists.Protocols.Address)
		}
	}
	for _, class := range image.Classes {
		collect(&class.Lists)
	}
	for _, category := range image.Categories {
		collect(&category.Lists)
	}
	last := uint64(firstList)
	for _, address := range addresses {
		last = max(last, *address)
	}
	for _, address := range addresses {
		if *address == 0 {
			last += listSize
			*address = last
		}
	}
}

// listNonLazy fills in what __objc_nlclslist and __objc_nlcatlist would hold.
func listNonLazy(from *Image, image *objc.Image) {
	realized := map[string]bool{}
	for _, class := range from.Classes {
		realized[class.Name] = class.Realized
	}
	for _, class := range slices.Concat(image.Classes, image.Stubs) {
		if realized[class.Name] || class.LoadIndex() >= 0 {
			image.NonLazyClasses = append(image.NonLazyClasses, class)
		}
	}
	for _, category := range image.Categories {
		if category.LoadIndex() >= 0 {
			image.NonLazyCategories = append(image.NonLazyCategories, category)
		}
	}
}
