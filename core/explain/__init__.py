"""Why a head gave its score."""
