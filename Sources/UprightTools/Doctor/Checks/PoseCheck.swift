import OrientationCore

extension Check {
    /// Whoever reads the report most likely holds the machine upright, so any other pose hints at a wrong matrix.
    static let pose: Check = Check(name: "pose") { evidence in
        guard evidence.accelerometer != nil else { return [.skipped("no sensor")] }
        guard let pose = evidence.pose else { return [.skipped("no readings")] }
        let message = "the sensor says that the machine is \(pose)"
        guard pose != .faceUp else { return [.skipped(message + ": hold it up to check the matrix")] }
        guard pose.isUnlikely, evidence.isPoseConfirmed != true else { return [.ok(message)] }
        let cure = "the mount matrix is wrong or missing. Run 'sudo uprightctl calibrate --save'."
        guard evidence.isPoseConfirmed == false else {
            return [.warning(.notUpright, message, advice: "If it is not, " + cure)]
        }
        var advice = "Most likely " + cure
        if let edge = evidence.rotation?.deviceEdge(on: evidence.status?.panel) {
            advice +=
                " If the machine is upright and the picture turns correctly, the panel is mounted sideways: set "
                + "PanelOrientation=\(edge.rawValue) under [Rotation] in the configuration."
        }
        return [.fault(.notUpright, message + ", and it is not", advice: advice)]
    }
}

extension Evidence {
    /// How the sensor says that the machine is held. Nil without a live reading.
    var pose: CasePose? {
        guard let status, let watch, accelerometer?.isSilent(failedReads: watch.failedReads) == false else {
            return nil
        }
        return rotation?.devicePose(on: status.panel, upright: status.panelOrientation)
    }
}

extension CasePose {
    /// Whether somebody who reads the screen would rarely hold the machine so.
    var isUnlikely: Bool { self != .edgeUp(.normal) && self != .faceUp }
}
