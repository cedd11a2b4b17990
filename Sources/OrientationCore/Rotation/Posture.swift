/// All that the accelerometer says about how the device is held.
package struct Posture: Equatable, Sendable {
    /// The edge that is up, or was when the device was last upright.
    package var orientation: SensorOrientation?
    package var tilt: Tilt
    /// `faceUp` or `faceDown`, from being laid down until the edge that is up is known again.
    ///
    /// It outlasts `tilt`, or a device picked up sideways would first seem to be as it was put down,
    /// and then to be turned.
    package var lying: Tilt?

    package init(orientation: SensorOrientation?, tilt: Tilt) {
        self.orientation = orientation
        self.tilt = tilt
        lying = tilt == .faceUp || tilt == .faceDown ? tilt : nil
    }

    /// The posture once `classifier` has taken `acceleration`, or nil while it knows nothing.
    package init?(after previous: Posture?, classifier: OrientationClassifier, acceleration: Vector) {
        guard let tilt = classifier.tilt else { return nil }
        self.init(orientation: classifier.orientation, tilt: tilt)
        let isKnown = orientation?.isUpmost(under: acceleration) ?? false
        let staysDiagonal = tilt == .vertical && classifier.isSettled
        if lying == nil, !isKnown, !staysDiagonal { lying = previous?.lying }
    }
}

extension SensorOrientation {
    /// Whether this edge is within 63° of up: nearer than that, no turn away from it is taken.
    fileprivate func isUpmost(under acceleration: Vector) -> Bool {
        let (along, across) =
            switch self {
            case .normal: (-acceleration.y, acceleration.x)
            case .leftUp: (acceleration.x, acceleration.y)
            case .bottomUp: (acceleration.y, acceleration.x)
            case .rightUp: (-acceleration.x, acceleration.y)
            }
        return 2 * along > abs(across)
    }
}
