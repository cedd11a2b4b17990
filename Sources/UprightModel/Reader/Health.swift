import OrientationCore

/// What a reader has found out about its sensor. Selection, the hinge and diagnostics all go by this one value.
///
/// It lasts for as long as the device is there, through claims and sleeps.
package struct Health: Equatable, Sendable {
    /// What comparing a device's raw files with its buffer has shown.
    package enum RawFiles: Equatable, Sendable {
        case untested
        case live
        /// They kept this value while the buffer's changed.
        case stale(Vector)
    }

    /// So long without a good sample, a sensor is failing.
    package static let failureTimeout: Duration = .seconds(10)

    /// Whether it has given no good sample, or been frozen, for `failureTimeout`.
    package var isFailing: Bool = false
    /// Whether its chip is noisy, and whether it has frozen.
    package var chip: FreezeDetector.Findings = FreezeDetector.Findings()
    /// Why its buffer was given up.
    package var deadBuffer: String?
    package var rawFiles: RawFiles = .untested

    package init() {}
}
