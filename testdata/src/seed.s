// A Swift class and a class stub, each with an extension from another module.
.include "swift.inc"
methods _own, total, _$s4Shop4CartC5totals5Int32VyFTo
class _TtC4Shop4Cart, _own
methods _extension, total, _$s4Shop4CartC3AdsE5totals5Int32VyFTo
category Ads1, _TtC4Shop4Cart, _extension
stub _TtC4Shop4Lazy
methods _late, total, _$s4Shop4LazyC3AdsE5totals5Int32VyFTo
category Ads, _TtC4Shop4Lazy, _late, __objc_catlist2
