-- The mover's measured lag, which their clock is not charged for. Earlier moves had none.
ALTER TABLE actions ADD COLUMN lag_seconds DOUBLE PRECISION NOT NULL DEFAULT 0;
