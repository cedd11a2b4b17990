import Glibc
import OrientationCore

/// Collects both chips' readings in each `HingePose`, as the owner goes through them.
struct HingePoses {
    /// The cosine of 35°. A quarter turn seems 58° to a chip that is off by 0.6 g.
    private static let samePose: Double = cos(35 * Double.pi / 180)

    /// Each chip's reading in the poses so far.
    private(set) var readings: [[Vector]] = [[], []]
    private var stillness: [Stillness] = [Stillness(), Stillness()]
    /// The samples of the last half of the hold, by when the turn has died away.
    private var recent: [(time: Double, chips: [Vector])] = []

    mutating func add(_ chips: [Vector], at time: Double) {
        for chip in stillness.indices { stillness[chip].add(chips[chip], at: time) }
        recent.removeAll { time - $0.time > Calibration.holdTime / 2 }
        recent.append((time, chips))
    }

    /// Takes the next pose, if the machine has been still for long enough in one that is new.
    mutating func advance(to time: Double) -> Bool {
        guard let newest = recent.last, time - newest.time < Calibration.holdTime,
            stillness.allSatisfy({ $0.duration(at: newest.time) >= Calibration.holdTime })
        else { return false }
        let means = readings.indices.map { chip in
            recent.reduce(Vector.zero) { $0 + $1.chips[chip] } * (1 / Double(recent.count))
        }
        let isRepeat = readings[0].indices.contains { pose in
            zip(means, readings).allSatisfy { now, taken in
                now.dot(taken[pose]) > Self.samePose * now.length * taken[pose].length
            }
        }
        if !isRepeat { readings = zip(readings, means).map { $0 + [$1] } }
        return !isRepeat
    }
}
