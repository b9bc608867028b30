import ObjectiveC

@objc(Cart) open class Basket: NSObject { @objc public func total() {} }
open class Plain: NSObject { @objc public func total() {} }
open class 购物车: NSObject { @objc public func total() {} }
extension UIView {
  @objc(Helper) open class Aid: NSObject { @objc public func total() {} }
}
