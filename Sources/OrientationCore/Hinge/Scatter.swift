/// The running mean of a vector, and how the vector scatters about it.
struct Scatter: Sendable {
    private(set) var mean: Vector = .zero
    /// The rows of the covariance matrix.
    private var rows: (x: Vector, y: Vector, z: Vector) = (.zero, .zero, .zero)

    /// The root mean square of the distance from the mean.
    var spread: Double { (rows.x.x + rows.y.y + rows.z.z).squareRoot() }

    /// - Parameter share: The new value's share of the whole weight, from 0 to 1.
    mutating func add(_ value: Vector, share: Double) {
        let step = value - mean
        mean = mean + step * share
        rows.x = (rows.x + step * (step.x * share)) * (1 - share)
        rows.y = (rows.y + step * (step.y * share)) * (1 - share)
        rows.z = (rows.z + step * (step.z * share)) * (1 - share)
    }

    /// The standard deviation in the direction of the mean.
    var spreadAlongMean: Double {
        guard mean.length > 0 else { return 0 }
        let product = Vector(x: rows.x.dot(mean), y: rows.y.dot(mean), z: rows.z.dot(mean))
        return max(product.dot(mean), 0).squareRoot() / mean.length
    }

    /// Whether the standard deviation is more than this in every direction.
    func isEverywhereWider(than deviation: Double) -> Bool {
        // Sylvester's criterion says whether the covariance less that variance is positive definite.
        let variance = deviation * deviation
        let x = rows.x - Vector(x: variance, y: 0, z: 0)
        let y = rows.y - Vector(x: 0, y: variance, z: 0)
        let z = rows.z - Vector(x: 0, y: 0, z: variance)
        return x.x > 0 && x.cross(y).z > 0 && x.cross(y).dot(z) > 0
    }
}
