import UprightModel

/// What a pair of `Claim` and `Release` methods has read.
protocol Claimable {
    /// For the log.
    var name: String { get }

    /// Has it read for as long as the result is kept.
    func request() -> AnyObject
    /// Runs the action once there is a value to tell, or else after `SensorHub.firstReadingTimeout`.
    func whenReady(perform action: @escaping () -> Void)
}

struct ClaimableRole: Claimable {
    let role: Role
    let hub: SensorHub

    var name: String { role.kind.rawValue }

    func request() -> AnyObject { hub.request(role) }
    func whenReady(perform action: @escaping () -> Void) { hub.whenReady(role, perform: action) }
}
