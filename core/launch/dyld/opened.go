package dyld

import "catscan/core/objc"

// markOpened says of each class whether it is realized before or with the images that are opened after launch,
// and how many categories those bring. A class that no +load needs is taken to be unused until then.
func (p *Process) markOpened(opened map[*objc.Image]bool) {
	for _, class := range p.Classes {
		class.RealizedByLaunch = class.Realized
		for _, category := range class.Categories {
			if opened[category.Image] {
				class.OpenedCategories++
			}
		}
	}
	for _, image := range p.Launched() {
		if opened[image] {
			for _, def := range image.NonLazyClasses {
				for class := p.byDef[def]; class != nil && !class.RealizedByOpened; class = class.Super {
					class.RealizedByOpened = true
				}
			}
			continue
		}
		for _, category := range image.NonLazyCategories {
			for class := p.TargetOf(category); class != nil && !class.RealizedByLaunch; class = class.Super {
				class.RealizedByLaunch = true
			}
		}
	}
}
