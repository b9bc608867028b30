// Just enough of the standard library to compile for iOS without an Apple SDK.
public typealias AnyObject = Builtin.AnyObject
public typealias Void = ()
@_marker public protocol Copyable {}
@_marker public protocol Escapable {}
@_marker public protocol Sendable {}
@frozen public enum Optional<Wrapped> { case none; case some(Wrapped) }
@frozen public enum Never {}
precedencegroup AssignmentPrecedence { assignment: true }
