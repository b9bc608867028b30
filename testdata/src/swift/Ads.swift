import ObjectiveC
import SDK

extension Basket { @objc(total) public func adsTotal() {} }
extension Plain { @objc(total) public func adsTotal() {} }
extension 购物车 { @objc(total) public func adsTotal() {} }
extension UIView.Aid { @objc(total) public func adsTotal() {} }
public class Box: Basket { @objc public func xx_tax() {} }
