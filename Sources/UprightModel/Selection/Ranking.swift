/// What is known for or against a sensor being the machine's own, and in the right place.
package struct Evidence: Equatable, Sendable {
    /// Among sensors of one kind, the first in this order is used.
    package enum Rank: Comparable, Sendable {
        /// Asked for by a flag or the environment.
        case requested
        case inDisplay
        case ordinary
        /// A light sensor there faces away from the room once the machine is folded.
        case inBase
        case lastResort
    }

    package var rank: Rank = .ordinary
    /// Why it may belong to something that is plugged in.
    package var externalDeviceReason: String?
    /// Whether `IIO_SENSOR_PROXY_TYPE` lacks a word for it.
    package var isUnlisted: Bool = false
    /// Whether the firmware does not list it, as after a write to an I2C adapter's `new_device`.
    package var isAddedByHand: Bool = false
    /// Whether a udev rule has cleared `IIO_SENSOR_PROXY_TYPE`.
    package var isHidden: Bool = false
    /// Why it is used only if the configuration names it.
    package var reasonToIgnore: String?

    var mayBeExternal: Bool { externalDeviceReason != nil }
}

extension Sensor {
    /// Whether it comes before another of its kind, and why. Nil if the evidence is equal.
    func precedence(over other: Sensor) -> (isFirst: Bool, reason: String)? {
        let mine = evidence
        let theirs = other.evidence
        if isRequested != other.isRequested { return (isRequested, "it was asked for") }
        if mine.mayBeExternal != theirs.mayBeExternal {
            return (theirs.mayBeExternal, "\(other.title) \(theirs.externalDeviceReason ?? "")")
        }
        if mine.isUnlisted != theirs.isUnlisted {
            return (theirs.isUnlisted, "IIO_SENSOR_PROXY_TYPE lists it, and not \(other.title)")
        }
        if mine.rank != theirs.rank {
            let reason =
                switch (mine.rank, theirs.rank) {
                case (.inDisplay, _): "it is known to be in the display"
                case (_, .inBase): "\(other.title) is in the base"
                default: "\(other.title) is of a kind that is less reliable"
                }
            return (mine.rank < theirs.rank, reason)
        }
        guard mine.isAddedByHand != theirs.isAddedByHand else { return nil }
        return (theirs.isAddedByHand, "the firmware does not list \(other.title)")
    }

    /// Equals go by their parents, whose order is the same at each boot. Device numbers are not.
    ///
    /// - Parameter current: The one in use, which stays unless another has better evidence or an earlier parent.
    func precedes(_ other: Sensor, current: DeviceID?) -> Bool {
        if let precedence = precedence(over: other) { return precedence.isFirst }
        let mine = PathOrder(device.sysPath)
        let theirs = PathOrder(other.device.sysPath)
        let isCurrent = device == current || other.device == current
        return mine.parent == theirs.parent && isCurrent ? other.device != current : mine < theirs
    }

    /// Whether a flag or the environment asks for it.
    var isRequested: Bool { evidence.rank == .requested }
}
